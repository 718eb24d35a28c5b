"""The box that a derivation is typed in. Only a notebook that shows one imports its widgets."""
