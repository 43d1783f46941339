/** Seconds as a stopwatch shows them, such as "1:05.3" or "2:00:00". */
export function formatClock(seconds: number, decimals = 0): string {
  const rounded = Number(Math.max(seconds, 0).toFixed(decimals));
  const hours = Math.floor(rounded / 3600);
  const minutes = Math.floor(rounded / 60) % 60;
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  return hours > 0 ? `${hours}:${String(minutes).padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}

/** A length of time, such as "23.9 s" or "2:05". */
export function formatDuration(seconds: number): string {
  return seconds < 99.95 ? `${Number(seconds.toFixed(1))} s` : formatClock(seconds);
}
