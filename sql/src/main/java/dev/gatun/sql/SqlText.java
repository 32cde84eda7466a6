package dev.gatun.sql;

import dev.gatun.syntax.Position;

/** The text of one statement, and where in its script it starts, so that errors give the script's lines. */
public record SqlText(String text, Position start) {}
