/** A day in the reader's own zone, as `YYYY-MM-DD`. */
export function daysAgo(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days)).toISOString().slice(0, 10);
}

const momentOf = (day: string, time: string): string | undefined => new Date(`${day}T${time}`).toJSON() ?? undefined;

/** The API would take a bare day as UTC's, which is not the reader's yesterday. */
export const momentsOf = ({ from, to }: { from: string; to: string }): { from?: string; to?: string } => ({
  from: from ? momentOf(from, '00:00') : undefined,
  to: to ? momentOf(to, '23:59:59.999') : undefined,
});
