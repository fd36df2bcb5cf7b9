# All that a game ships. It depends on nothing, not even exception support.
