"""What a lesson draws, as plain values, and the renderers that put it on a screen or on paper."""
