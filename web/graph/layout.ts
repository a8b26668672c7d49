/**
 * A force layout for each open group, whose circle then counts as one body among its siblings, so that groups never
 * overlap. A body's home is its place while all its siblings are closed. Homes outlive a scene, which keeps the layout.
 */
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY, type Simulation } from "d3-force";
import {
  type Body,
  type Circle,
  distance,
  holdersOf,
  OTHER_COLOR,
  type Point,
  type Scene,
  withMembers,
} from "./scene.ts";

interface Particle extends Circle {
  readonly body: Body;
  vx?: number;
  vy?: number;
  fx?: number;
  fy?: number;
}
type Forces = Simulation<Particle, undefined>;
type Spring = { source: Particle; target: Particle };

const TICKS = { fresh: 260, adjust: 60 };
const SLICE_MS = 12;
const GROUP_MARGIN = 18;
const SLIGHT_GROWTH = 15;
/** With fewer of its members at home than this share, a group is laid out anew. */
const KNOWN_SHARE = 0.7;

/** The room that a body keeps free around itself, for its label. */
const roomOf = ({ body, r }: Particle): number =>
  body.isGroup ? r + 16 : Math.max(r + (body.parent ? 15 : 21), Math.min(body.node.name.length, 22) * 2.3);

function meanOf(points: readonly Point[]): Point {
  const mean = (axis: "x" | "y"): number => points.reduce((sum, point) => sum + point[axis], 0) / (points.length || 1);
  return { x: mean("x"), y: mean("y") };
}

/** Strong links, lifted to the siblings that hold their ends. */
function springsAmong(particles: readonly Particle[], { links }: Scene): Spring[] {
  const byBody = new Map(particles.flatMap((it) => withMembers(it.body).map((body) => [body, it] as const)));
  const springs = new Map<string, Spring>();
  for (const { from, to, isStrong } of links) {
    const [source, target] = [byBody.get(from), byBody.get(to)];
    if (!isStrong || !source || !target || source === target) continue;
    springs.set([source.body.node.id, target.body.node.id].sort().join("\n"), { source, target });
  }
  return [...springs.values()];
}

/** Draws the bodies of one colour together. */
function gather(particles: readonly Particle[]): (alpha: number) => void {
  const colors = new Set(particles.map(({ body }) => body.color));
  const areas = [...colors].map((color) => particles.filter(({ body }) => body.color === color));
  return (alpha) => {
    for (const area of areas.filter((it) => it[0]?.body.color !== OTHER_COLOR)) {
      const { x, y } = meanOf(area);
      for (const it of area) {
        it.vx = (it.vx ?? 0) + (x - it.x) * alpha * 0.14;
        it.vy = (it.vy ?? 0) + (y - it.y) * alpha * 0.14;
      }
    }
  };
}

function colliding(particles: Particle[]): Forces {
  return forceSimulation(particles).stop().force("collide", forceCollide(roomOf).iterations(2));
}

/** Makes a hole for a body that grew, by a map that keeps areas, and so keeps every neighbourhood. */
function makeRoom(grown: Particle, particles: readonly Particle[]): void {
  const added = roomOf(grown) ** 2 - (grown.body.size + 16) ** 2;
  for (const other of particles) {
    const apart = distance(other, grown);
    if (apart === 0 || added <= 0) continue;
    const stretch = Math.sqrt(apart ** 2 + added) / apart;
    other.x = grown.x + (other.x - grown.x) * stretch;
    other.y = grown.y + (other.y - grown.y) * stretch;
  }
}

export class Layout {
  /** By the id of the group, then of the member. */
  private readonly homes = new Map<string, Map<string, Point>>();
  /** For each map of homes, where its bodies were last put. */
  private readonly places = new Map<object, Map<string, Circle & { isGroup: boolean }>>();
  private sliceEnd = 0;

  /** Sets each body's `goal`. It works in slices, so that the page stays responsive. */
  async arrange(scene: Scene, aspect: number): Promise<void> {
    this.sliceEnd = performance.now() + SLICE_MS;
    for (const group of scene.bodies.filter(({ isGroup }) => isGroup).reverse()) {
      await this.place(group.members, scene, 1);
      const goals = group.members.map(({ goal }) => goal);
      const middle = (axis: "x" | "y"): number =>
        (Math.min(...goals.map((it) => it[axis] - it.r)) + Math.max(...goals.map((it) => it[axis] + it.r))) / 2;
      const centre = { x: middle("x"), y: middle("y") };
      for (const goal of goals) Object.assign(goal, { x: goal.x - centre.x, y: goal.y - centre.y });
      const reach = Math.max(0, ...goals.map(({ x, y, r }) => Math.hypot(x, y) + r));
      group.goal = { x: 0, y: 0, r: reach + GROUP_MARGIN };
    }
    await this.place(scene.top, scene, aspect);
    for (const { goal, parent } of scene.bodies) {
      goal.x += parent?.goal.x ?? 0;
      goal.y += parent?.goal.y ?? 0;
    }
  }

  /** A member stays inside its group. At the top, the others give way. */
  drag(body: Body, wanted: Point, scene: Scene): void {
    const { parent } = body;
    if (parent) {
      const share = Math.min(1, (parent.r - body.r - 2) / distance(wanted, parent));
      this.move(body, { x: parent.x + (wanted.x - parent.x) * share, y: parent.y + (wanted.y - parent.y) * share });
      return;
    }
    const particles = scene.top.map(
      (it): Particle => ({ body: it, ...it.goal, ...(it === body && { fx: wanted.x, fy: wanted.y }) }),
    );
    colliding(particles).tick(3);
    for (const particle of particles) this.move(particle.body, particle);
  }

  private move(body: Body, to: Point): void {
    const [dx, dy] = [to.x - body.goal.x, to.y - body.goal.y];
    const homes = this.homesOf(body);
    const kept = [homes, this.places.get(homes)].flatMap((it) => it?.get(body.node.id) ?? []);
    for (const point of [...withMembers(body).flatMap((it) => [it, it.goal]), ...kept]) {
      point.x += dx;
      point.y += dy;
    }
  }

  private homesOf({ parent }: Body): Map<string, Point> {
    const key = JSON.stringify(holdersOf(parent).map(({ node }) => [node.id, node.state]));
    const homes = this.homes.get(key) ?? new Map<string, Point>();
    this.homes.set(key, homes);
    return homes;
  }

  private async run(forces: Forces, ticks: number): Promise<void> {
    forces.alphaDecay(1 - 0.005 ** (1 / ticks));
    for (let tick = 0; tick < ticks; tick++) {
      forces.tick();
      if (performance.now() < this.sliceEnd) continue;
      await new Promise((resolve) => setTimeout(resolve));
      this.sliceEnd = performance.now() + SLICE_MS;
    }
  }

  /** Leaves each sibling's goal relative to its group. */
  private async place(siblings: readonly Body[], scene: Scene, aspect: number): Promise<void> {
    const [first] = siblings;
    if (!first) return;
    const homes = this.homesOf(first);
    const known = siblings.filter(({ node }) => homes.has(node.id)).length;
    const isReshuffled = first.parent?.node.state === "ajar" && (known < siblings.length || known < homes.size);
    if (isReshuffled || known < siblings.length * KNOWN_SHARE) {
      homes.clear();
      this.places.delete(homes);
    }
    // d3 puts a body without a place on a spiral.
    const particles = siblings.map(
      (body): Particle => ({ body, r: body.size, x: NaN, y: NaN, ...homes.get(body.node.id) }),
    );
    if (siblings.some(({ node }) => !homes.has(node.id))) await this.findHomes(particles, scene, homes, aspect);

    const grown = particles.filter(({ body }) => body.isGroup);
    for (const particle of grown) {
      particle.r = particle.body.goal.r;
      makeRoom(particle, particles);
    }
    if (this.putBack(particles, homes) && grown.length > 0) {
      const anchors = colliding(particles)
        .force("x", forceX<Particle>(({ x }) => x).strength(0.1))
        .force("y", forceY<Particle>(({ y }) => y).strength(0.1));
      await this.run(anchors, TICKS.adjust);
    }
    for (const { body, x, y, r } of particles) body.goal = { x, y, r };
    this.places.set(homes, new Map(siblings.map(({ node, goal, isGroup }) => [node.id, { ...goal, isGroup }])));
  }

  /** Unless a group opened, closed or changed much, each body returns to its last place. Says whether any may collide. */
  private putBack(particles: readonly Particle[], homes: object): boolean {
    const last = particles.map((it) => ({ it, was: this.places.get(homes)?.get(it.body.node.id) }));
    const growth = last.map(({ it, was }) => (it.body.isGroup || was?.isGroup ? Math.abs(it.r - (was?.r ?? 0)) : 0));
    if (Math.max(...growth) > SLIGHT_GROWTH) return true;
    const hasGrown = growth.some((by) => by > 1);
    for (const { it, was } of last) {
      if (was) Object.assign(it, { x: was.x, y: was.y }, !hasGrown && { fx: was.x, fy: was.y });
    }
    return hasGrown || last.some(({ was }) => !was);
  }

  /** Those with a home stay there. */
  private async findHomes(particles: Particle[], scene: Scene, homes: Map<string, Point>, aspect: number) {
    const isInner = particles[0]?.body.parent !== undefined;
    const moving = particles.map(
      (it): Particle => ({ ...it, ...(homes.has(it.body.node.id) && { fx: it.x, fy: it.y }) }),
    );
    // Nothing else holds a body that has no links.
    const pullOf = ({ body }: Particle): number => (isInner ? 0.16 : body.incoming + body.outgoing > 0 ? 0.085 : 0.13);
    const springs = forceLink<Particle, Spring>(springsAmong(moving, scene)).distance(
      ({ source, target }) => roomOf(source) + roomOf(target) + (isInner ? 4 : 22),
    );
    const forces = forceSimulation(moving)
      .stop()
      .force("springs", springs)
      .force(
        "charge",
        forceManyBody<Particle>().strength(({ body }) =>
          isInner ? -70 : body.incoming + body.outgoing > 0 ? -340 : -160,
        ),
      )
      .force(
        "x",
        forceX<Particle>().strength((it) => pullOf(it) / aspect ** 0.6),
      )
      .force(
        "y",
        forceY<Particle>().strength((it) => pullOf(it) * aspect ** 0.6),
      );
    if (!isInner) forces.force("gather", gather(moving));
    // Bodies pass through each other at first, or they would jam where they start.
    await this.run(forces, TICKS.fresh / 2);
    await this.run(forces.alpha(0.4).force("collide", forceCollide(roomOf).iterations(2)), TICKS.fresh / 2);
    for (const [i, { body, x, y }] of moving.entries()) {
      homes.set(body.node.id, { x, y });
      Object.assign(particles[i] as Particle, { x, y });
    }
  }
}
