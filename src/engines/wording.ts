/** `1 caller`, `1,200 callers`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  // Not toLocaleString, whose first call loads locale data for longer than a query takes.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? singular : plural}`;
}
