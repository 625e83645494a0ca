package zklab;

import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.SelectDirectories;
import org.junit.platform.suite.api.Suite;

/** Runs every scenario in features/. The settings are in junit-platform.properties. */
@Suite
@IncludeEngines("cucumber")
@SelectDirectories("features")
class LabsTest {}
