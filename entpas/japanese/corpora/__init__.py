"""Gold answers, from KNP, labelled JSON lines and corrected text."""
