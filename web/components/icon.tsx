/** Line icons on a 16-pixel grid. */
const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  details: "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
  path: `${circle(3.5, 12.5, 1.5)}${circle(12.5, 3.5, 1.5)}M5 12.5h5.5a2.25 2.25 0 0 0 0-4.5h-5a2.25 2.25 0 0 1 0-4.5H11`,
  architecture: "M8 2 14 5 8 8 2 5ZM2 8l6 3 6-3M2 11l6 3 6-3",
  ownership: `${circle(8, 5, 2.75)}M2.75 14a5.25 4 0 0 1 10.5 0`,
  history: `${circle(8, 8, 6)}M8 4.5V8l2.5 1.5`,
  question: "M2.5 3h11v8H7.5L4.5 13.5V11h-2Z",
  pilot: `${circle(8, 8, 6)}M10.5 5.5 9 9l-3.5 1.5L7 7Z`,
  agents: "M3 5.5h10V13H3ZM8 5.5v-3M6 8.5v1.5M10 8.5v1.5M1 9.25h2M13 9.25h2",
  search: `${circle(7, 7, 4.5)}M10.5 10.5 14 14`,
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5 6.5 12 13 4.5",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  down: "M4.5 6.5 8 10l3.5-3.5",
  right: "M6.5 4.5 10 8l-3.5 3.5",
  arrow: "M3 8h10M9.5 4.5 13 8l-3.5 3.5",
  swap: "M5 13V3M2.5 5.5 5 3l2.5 2.5M11 3v10M8.5 10.5 11 13l2.5-2.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  refresh: "M13.5 8A5.5 5.5 0 1 1 11.9 4.1L13.5 5.7M13.5 2.5v3.2h-3.2",
  copy: "M5.5 5.5h8v8h-8ZM10.5 3V2.5h-8v8H3",
  folder: "M2 3.5h4l1.5 2H14v7H2Z",
  warning: "M8 2.25 14.25 13.25H1.75ZM8 6.5v3M8 11.25v.1",
  lock: "M3.5 7h9v6.5h-9ZM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  keyboard: "M1.5 4h13v8h-13ZM4.5 6.75h.1M8 6.75h.1M11.5 6.75h.1M5.5 9.5h5",
  light: `${circle(8, 8, 2.75)}M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7`,
  dark: "M13.5 9.5A5.75 5.75 0 1 1 6.5 2.5a5 5 0 0 0 7 7Z",
  system: "M2 3h12v8H2ZM5.5 13.5h5M8 11v2.5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, size = 16 }: { name: IconName; size?: number }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" width={size} height={size} aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
