//! What the soak needs to see of the game.
