import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { nearestToText } from "../../src/engines/vectors/nearest.ts";
import { vectorsOf } from "../../src/engines/vectors/project-vectors.ts";
import { readSettings } from "../../src/workspace/settings.ts";
import { serve } from "../support/model.ts";
import { createProject } from "../support/project.ts";
import { SHOP, SHOP_PASSAGES } from "./shop.ts";

const KEY = "key-for-this-test";

/** The rows come in reverse, as their `index` allows. */
function vectorsFor(input, padding = []) {
  const embeddingOf = (text) => [Number(/password/i.test(text)), 0.1, ...padding];
  return { data: input.map((text, index) => ({ index, embedding: embeddingOf(text) })).reverse() };
}

async function projectAt(reply, files = SHOP) {
  const requests = [];
  const address = await serve(async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, authorization: request.headers.authorization, ...body });
    const [status, payload] = reply(body.input, requests.length);
    response.writeHead(status, { location: "/elsewhere" }).end(JSON.stringify(payload));
  });
  const settings = {
    LODEGRAPH_EMBEDDINGS: "on",
    LODEGRAPH_EMBEDDINGS_URL: `${address}/v1/`,
    LODEGRAPH_EMBEDDINGS_MODEL: "small",
    LODEGRAPH_EMBEDDINGS_API_KEY: KEY,
  };
  const workspace = createProject(files).open({ settings });
  await workspace.update();
  return { workspace, requests, vectors: vectorsOf(workspace) };
}

test("an endpoint gets source first and the most used first, no settings, and another try when it is busy", async () => {
  const files = { ...SHOP, "a.test.ts": "function probe() {}\n", "app.json": '{"colour": "teal"}' };
  const reply = (input, count) => (count === 1 ? [429, {}] : [200, vectorsFor(input)]);
  const { workspace, requests, vectors } = await projectAt(reply, files);
  expect(await vectors.fill()).toBe(SHOP_PASSAGES + 3);
  expect(requests[1]).toMatchObject({ url: "/v1/embeddings", authorization: `Bearer ${KEY}`, model: "small" });
  const { input } = requests[1];
  expect(input[0]).toMatch(/^round /);
  expect(input.findIndex((text) => text.startsWith("probe"))).toBeGreaterThanOrEqual(SHOP_PASSAGES);
  expect(input.join(" ")).not.toContain("teal");
  expect((await nearestToText(workspace, "password", 1)).hits[0].id).toBe("src/disk.ts::checkPassword()");
});

test.each([
  [[401, { error: `Wrong key: ${KEY}` }], "answered HTTP 401"],
  [[307, {}], "answered HTTP 307"],
  [[200, `Wrong key: ${KEY}`], "did not answer with one vector for each text"],
  [[200, vectorsFor(["one"])], "did not answer with one vector for each text"],
])("the reply %j is refused, and not quoted", async (reply, reason) => {
  const { vectors, requests } = await projectAt(() => reply);
  const error = await vectors.fill().catch((thrown) => thrown);
  expect(error.message).toContain(reason);
  expect(`${error.stack} ${error.hint} ${JSON.stringify(await vectors.status())}`).not.toContain(KEY);
  expect(requests).toHaveLength(1);
});

test("vectors of another length are not mixed with those stored", async () => {
  const { workspace, vectors } = await projectAt((input, count) => [200, vectorsFor(input, count > 1 ? [0] : [])]);
  await vectors.fill();
  const { hits, note } = await nearestToText(workspace, "password", 1);
  expect([hits, note]).toEqual([[], expect.stringContaining("vectors of 3 numbers, and those stored have 2")]);
  expect(await vectors.fill({ force: true })).toBe(SHOP_PASSAGES);
  expect((await nearestToText(workspace, "password", 1)).hits).toHaveLength(1);
});

test.each([
  [{ URL: `http://user:${KEY}@127.0.0.1/v1`, MODEL: "small" }, "URL is not a plain http or https address."],
  [{ URL: "http://127.0.0.1/v1" }, "MODEL is not set."],
  [
    { URL: "http://127.0.0.1/v1", MODEL: "m", API_KEY: `${KEY}\nx` },
    "API_KEY holds a space or a character outside ASCII.",
  ],
])("the settings %j are refused by name", (given, reason) => {
  const env = Object.fromEntries(Object.entries(given).map(([name, value]) => [`LODEGRAPH_EMBEDDINGS_${name}`, value]));
  expect(() => readSettings(env)).toThrow(new RegExp(`^LODEGRAPH_EMBEDDINGS_${reason}$`));
});
