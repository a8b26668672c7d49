export { within } from "../model/within.ts";
