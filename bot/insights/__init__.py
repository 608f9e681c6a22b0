"""Work on a whole history at once: its bugs, the board, drafted entries, and replays."""
