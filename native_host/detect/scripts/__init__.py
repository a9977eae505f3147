"""Values in scripts other than Latin, for which the folded view has no letters."""
