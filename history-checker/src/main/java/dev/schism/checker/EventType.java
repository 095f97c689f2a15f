package dev.schism.checker;

import java.util.Locale;

/** What an event says about its operation. */
public enum EventType {
  /** The operation began. */
  INVOKE,
  /** It took effect, once, between its invocation and this event. */
  OK,
  /** It certainly did not take effect. */
  FAIL,
  /** Its outcome is unknown: it takes effect once, at any time after its invocation, or never. */
  INFO;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** The name as history files spell it. */
  public String label() {
    return label;
  }
}
