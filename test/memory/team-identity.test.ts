import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { normalRemote, repositoryIdentity } from "../../src/workspace/repository-identity.ts";
import { createProject } from "../support/project.ts";

test.each([
  ["git@git.example.com:Acme/shop.git", "git.example.com/acme/shop"],
  ["https://ann:p@ss@git.example.com/acme/shop/", "git.example.com/acme/shop"],
  ["ssh://git@ssh.git.example.com:443/acme/shop.git", "git.example.com/acme/shop"],
  ["https://git.example.com/scm/acme/shop.git?token=1", "git.example.com/acme/shop"],
  ["git@ssh.dev.azure.com:v3/acme/web/shop", "dev.azure.com/acme/web/shop"],
  ["https://acme@dev.azure.com/acme/web/_git/shop", "dev.azure.com/acme/web/shop"],
  ["C:\\code\\shop", undefined],
  ["file:///code/shop", undefined],
  ["../shop", undefined],
])("%s is %s", (url, normal) => expect(normalRemote(url)).toBe(normal));

test("full and shallow clones have their source's identity, whatever gives it", () => {
  const project = createProject({ "a.ts": "" });
  const identity = (root) => repositoryIdentity({ root, name: "shop" }, project.env);
  expect(identity(project.root)).toBe("project:shop");
  project.git("init");
  for (const message of ["First", "Second"]) project.git("commit", "--allow-empty", "-m", message);
  const [full, shallow] = ["full", "shallow"].map((name) => path.join(project.scratch, name));
  project.git("clone", project.root, full);
  project.git("clone", "--depth=1", pathToFileURL(project.root).href, shallow);
  const all = () => [...new Set([project.root, full, shallow].map(identity))];
  expect(all()).toEqual([`commit:${String(project.git("rev-parse", "HEAD~")).trim()}`]);

  project.git("remote", "add", "upstream", "https://git.example.com/acme/shop");
  project.git("-C", shallow, "remote", "set-url", "origin", "git@git.example.com:acme/shop.git");
  expect(all()).toEqual(["git.example.com/acme/shop"]);

  project.git("-C", full, "remote", "set-url", "origin", "git@git.example.com:ann/shop.git");
  expect(identity(full)).toBe("git.example.com/ann/shop");
  project.git("-C", full, "config", "lodegraph.repository", "git.example.com/acme/shop");
  expect(all()).toEqual(["git.example.com/acme/shop"]);
});
