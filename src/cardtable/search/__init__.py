"""Looking ahead: sampled states, tree search and advice."""
