/**
 * Pipelines, and running them. A pipeline is a source, operators and a sink; each of its parallel tasks pushes
 * batches through them into a ring of its own, which the next pipeline's source or the caller reads. The parts hold
 * no state of a run, so a graph of pipelines can be run again, or twice at once.
 */
@NullMarked
package dev.gatun.pipeline;

import org.jspecify.annotations.NullMarked;
