package zklab.kit.fault;

import java.util.List;

/**
 * One thing that a request does to one node.
 *
 * @param answersTo the operations that aim at it, such as create, write and request
 */
public record Access(List<String> answersTo, String path) {}
