// The least that a binary can be: the floor under every timing.
