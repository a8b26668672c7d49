/** Fills its parent, which is positioned. It is mounted anew for each project. */
export function GraphView() {
  return <canvas />;
}
