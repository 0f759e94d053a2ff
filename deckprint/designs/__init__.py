"""Which symbols go on which card: constructions, and proofs that they keep their rule."""
