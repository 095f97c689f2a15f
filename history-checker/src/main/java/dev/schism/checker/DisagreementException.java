package dev.schism.checker;

/** Schism's checker and Knossos gave opposite verdicts, so one of them has a bug. */
public final class DisagreementException extends IllegalStateException {
  public DisagreementException(String message) {
    super(message);
  }
}
