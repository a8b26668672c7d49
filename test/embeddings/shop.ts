/** `sumBasket` is `orderTotal` with every name of its own changed. */
export const SHOP = {
  "src/order.ts": `export function round(value: number) { return Math.round(value * 100) / 100; }
export function audit(value: number) { console.log(value); }

export function orderTotal(items: Item[], taxRate: number): number {
  let total = 0;
  for (const item of items) {
    if (item.quantity > 0) total += item.price * item.quantity;
  }
  return round(total * (1 + taxRate));
}

export function auditedTotal(items: Item[]): number {
  let total = 0;
  for (const item of items) {
    if (item.quantity > 0) total += item.price * item.quantity;
  }
  audit(total);
  return total;
}
`,
  "src/basket.ts": `import { round } from "./order";
export function sumBasket(xs: Item[], k: number): number {
  let acc = 0; // so far
  for (const x of xs) {
    if (x.quantity > 0) acc += x.price * x.quantity;
  }
  return round(acc * (1 + k));
}
`,
  "src/disk.ts": `export function removeFolder(folder: string): void {
  const entries = readdirSync(folder);
  for (const entry of entries) {
    if (entry !== "") unlinkSync(join(folder, entry));
  }
  rmdirSync(folder);
}
export const deleteDirectory = (directory: string) => fs.rm(directory, { recursive: true });
export function checkPassword(user: User, password: string) { return user.hash === bcrypt(password); }
`,
};
/** Eight functions and three files. */
export const SHOP_PASSAGES = 11;
