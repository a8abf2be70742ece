"""Spanish: the antecedent, connective and discourse relation of the neuter pronoun ello."""
