import type { Framework } from "../linker/framework.ts";
import { clientCalls } from "./http/python-clients.ts";

export const requests: Framework = {
  name: "requests",
  description: "The module's functions, and the methods of a `Session`",
  families: ["python"],
  packages: ["requests"],
  calls: clientCalls("requests", /^requests(?:\.sessions)?\.[Ss]ession$/),
};
