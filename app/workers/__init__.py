"""The implementations of `JobExecutor`, and the scheduling that they share."""
