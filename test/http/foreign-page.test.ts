import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { browserTest, eventually, openPage } from "../support/browser.ts";
import { startServer } from "../support/http.ts";
import { createProject } from "../support/project.ts";

browserTest("a page on another port of this machine is refused, however it asks", async () => {
  const server = await startServer(createProject({ "a.ts": "export function total() {}\n" }));
  const site = createServer((_request, response) => response.setHeader("content-type", "text/html").end("<body>"));
  onTestFinished(() => void site.close());
  await once(site.listen(0, "127.0.0.1"), "listening");

  // `openPage` forbids a page to ask another origin, so the foreign one gets a tab of its own.
  const tab = await (await openPage(`${server.url}/health`, { expectedErrors: [/404/] })).context().newPage();
  await tab.goto(`http://127.0.0.1:${site.address().port}/`);
  // The browser withholds the replies from the page, but shows their statuses here.
  const devtools = await tab.context().newCDPSession(tab);
  const statuses = [];
  devtools.on("Network.responseReceivedExtraInfo", ({ statusCode, headers }) => {
    if (headers["Cross-Origin-Resource-Policy"]) statuses.push(statusCode);
  });
  await devtools.send("Network.enable");
  await tab.evaluate(async (url) => {
    const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
    add("img", { src: `${url}/api/codegraph/projects` });
    add("script", { src: `${url}/info` });
    await Promise.allSettled([
      fetch(`${url}/api/codegraph/search?q=total`),
      fetch(`${url}/mcp`, { method: "POST", mode: "no-cors", body: "{}" }),
    ]);
    add("iframe", { name: "sink" });
    add("form", { method: "post", enctype: "text/plain", target: "sink", action: `${url}/mcp` }).submit();
  }, server.url);
  await eventually(() => statuses.length).toBe(5);
  expect(statuses).toEqual([403, 403, 403, 403, 403]);
});
