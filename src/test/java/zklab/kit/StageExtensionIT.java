package zklab.kit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

class StageExtensionIT {
  /** These must fail, so only the test below runs them. */
  @ExtendWith(StageExtension.class)
  static class Doomed {
    @Test
    void falseExpectation(Stage stage) throws Exception {
      assertThat(stage.link("A").connect().exists("/nothing", false)).isNotNull();
    }

    @Test
    void idleFault(Stage stage) {
      stage.link("A").loseReply("delete", "/x");
    }
  }

  @Test
  void aFailureCarriesTheTimelineAndAnIdleFaultFails() {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .selectors(DiscoverySelectors.selectClass(Doomed.class))
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .build(),
            listener);
    assertThat(listener.getSummary().getFailures())
        .map(failure -> failure.getException().getMessage())
        .satisfiesExactlyInAnyOrder(
            message -> assertThat(message).contains("A  ── exists /nothing ──▶  NONODE"),
            message ->
                assertThat(message)
                    .contains("never fired: the reply to the next delete of \"/x\""));
  }
}
