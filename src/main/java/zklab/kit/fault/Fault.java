package zklab.kit.fault;

import java.util.Locale;

/** What can be made to happen at a chosen request, or at a chosen {@code settle()}. */
public enum Fault {
  /** The server never sees the request, and the connection closes. */
  LOSE_REQUEST("%s will be lost"),
  /** The server answers, the answer is dropped, and the connection closes. */
  LOSE_REPLY("the reply to %s will be lost"),
  /** The request waits until it is released. */
  HOLD_REQUEST("%s will be held"),
  /** The server answers, and the answer waits until it is released. */
  HOLD_REPLY("the reply to %s will be held"),
  /** At a {@code settle()}: the idle connection closes, and the session lives. */
  CUT("the connection will be cut at %s"),
  /** The request is lost; once the client has noticed, its session ends on the server. */
  EXPIRE("the session will expire at %s"),
  /** The request is lost; the client is told Expired while the server still keeps the session. */
  LINGER("the client will be told Expired, while its session lingers, at %s");

  private final String sentence;

  Fault(String sentence) {
    this.sentence = sentence;
  }

  /** Whether this fault can strike at a request, or else at a {@code settle()}. */
  public boolean suits(Aim aim) {
    return this == EXPIRE || this == LINGER || (this == CUT) == aim.isSettle();
  }

  String inWords(String target) {
    return sentence.formatted(target);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
