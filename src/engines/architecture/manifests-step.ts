/** Publishes the entry points that manifests declare, for the overview and the search for unused code. */
import { storeManifests } from "../../store/team/manifests.ts";
import { ProjectTexts } from "../project-texts.ts";
import type { PublishStep } from "../publish/steps.ts";
import { isManifest, manifestsOf } from "./manifests.ts";

export const MANIFESTS_STEP: PublishStep = {
  name: "manifests",
  async stage({ workspace: { project, settings }, graph, key }) {
    const { ignorePatterns, maxFileBytes } = settings;
    const texts = new ProjectTexts({ root: project.root, scope: { ...project, ignorePatterns, maxFileBytes } });
    const paths = graph.history.files().flatMap(({ path }) => (isManifest(path) ? path : []));
    const json = JSON.stringify(manifestsOf(graph, texts, paths).map((manifest, at) => [paths[at], manifest]));
    return (run) => storeManifests(run, key, json);
  },
  remove: (job) => job.write((run) => storeManifests(run, job.key, null)),
};
