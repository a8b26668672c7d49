// Lets `npm start` and `npm test` work on a fresh clone.
import { fileURLToPath } from "node:url";
import { ensureInstalled } from "./install.mjs";

ensureInstalled(fileURLToPath(new URL("..", import.meta.url)));
