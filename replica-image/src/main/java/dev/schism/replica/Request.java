package dev.schism.replica;

/** A client's command, and the id to answer it by. */
public record Request(RequestId id, Command command) {}
