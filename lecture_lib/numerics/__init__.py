"""All that is there for speed or for the last digits. No model's meaning is defined here."""
