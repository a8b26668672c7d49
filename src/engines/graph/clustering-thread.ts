/** The entry point of the thread that clusters one snapshot, which it reads by itself, and then ends. */
import { parentPort, workerData } from "node:worker_threads";
import { IndexConnection } from "../../store/index-connection.ts";
import { IndexFolder } from "../../store/index-folder.ts";
import { clusteringOf } from "./clustering.ts";
import type { ClusteringJob } from "./communities.ts";

const { home, root, kind }: ClusteringJob = workerData;
const connection = new IndexConnection(new IndexFolder(home, root));
try {
  parentPort?.postMessage(connection.read((graph) => clusteringOf(graph, kind)));
} finally {
  connection.close();
}
