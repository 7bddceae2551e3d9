"""Units of simulated time, which is always milliseconds since the epoch, in UTC."""

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
