"""Every correction that a caregiver can make. The page only says which; what follows from it is worked out here."""
