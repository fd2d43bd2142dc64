"""The machinery under the library: refusals, the log's sentences, caches and the loop guard."""
