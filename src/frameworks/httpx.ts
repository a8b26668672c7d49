import type { Framework } from "../linker/framework.ts";
import { clientCalls } from "./http/python-clients.ts";

export const httpx: Framework = {
  name: "httpx",
  description: "The module's functions, clients with a `base_url`, and the `TestClient` of FastAPI and Starlette",
  families: ["python"],
  packages: ["httpx"],
  calls: clientCalls("httpx", /^(?:httpx\.(?:Async)?Client|(?:fastapi|starlette)\.testclient\.TestClient)$/),
};
