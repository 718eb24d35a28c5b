"""What the symbols of each shipped lesson mean. A module is named after its lesson's topic."""
