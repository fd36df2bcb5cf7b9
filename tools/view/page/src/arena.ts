// The arena from above.
import { type Agent, agents } from "./agents";
import * as colours from "./colours";
import { type Figure, type Stage, latest } from "./data";
import { make, panel, prepare } from "./dom";
import { type Box, Labels } from "./labels";
import { before } from "./rollbacks";
import { onUpdate, seek, state } from "./state";

interface Pose {
  x: number;
  y: number;
  facing: number;
  health: number;
  presence: number;
}

const [gone, hidden] = [0, 1];
const trailSteps = 90;
const mostNamed = 24;
const nameHeight = 14;

function poseAt({ poses, stride }: Figure, step: number): Pose | undefined {
  const at = latest(poses, 6, step) * 6;
  if (at < 0) return undefined;
  // Between the values that a long recording keeps, a figure glides.
  const gap = (poses[at + 6] ?? Infinity) - poses[at]!;
  const part = stride > 1 && gap <= 2 * stride ? (step - poses[at]!) / gap : 0;
  const along = (field: number): number =>
    (poses[at + field]! + (part && part * (poses[at + 6 + field]! - poses[at + field]!))) / 100;
  return {
    x: along(1),
    y: along(2),
    facing: (poses[at + 3]! * Math.PI) / 180,
    health: poses[at + 4]! / 1000,
    presence: poses[at + 5]!,
  };
}

function disc(context: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function paintFloor(context: CanvasRenderingContext2D, stage: Stage, scale: number): void {
  context.fillStyle = "#1f2533";
  context.fillRect(0, 0, stage.width * scale, stage.height * scale);
  context.fillStyle = "#262d3d";
  for (let x = 1; scale > 6 && x < stage.width; x++) context.fillRect(x * scale, 0, 1, stage.height * scale);
  for (let y = 1; scale > 6 && y < stage.height; y++) context.fillRect(0, y * scale, stage.width * scale, 1);
  context.fillStyle = "#4a546b";
  for (const [x, y, width, height] of stage.walls)
    context.fillRect(x * scale, y * scale, width * scale, height * scale);
}

/** A figure as it is drawn, in pixels from the floor's corner. */
interface Spot {
  figure: Figure;
  pose: Pose;
  x: number;
  y: number;
  radius: number;
  isCurrent: boolean;
}

function paintTrail(context: CanvasRenderingContext2D, figure: Figure, scale: number): void {
  context.globalAlpha = 0.35;
  context.beginPath();
  for (let back = 0, step = state.step; back <= trailSteps && step >= 0; back++, step = before(step)) {
    const earlier = poseAt(figure, step);
    if (earlier) context.lineTo(earlier.x * scale, earlier.y * scale);
  }
  context.stroke();
}

function paintCross(context: CanvasRenderingContext2D, { x, y, isCurrent }: Spot): void {
  context.globalAlpha = isCurrent ? 1 : 0.5;
  context.beginPath();
  for (const side of [-3, 3]) {
    context.moveTo(x - 3, y - side);
    context.lineTo(x + 3, y + side);
  }
  context.stroke();
}

function paintFigure(context: CanvasRenderingContext2D, spot: Spot, scale: number): void {
  const { figure, pose, x, y, radius, isCurrent } = spot;
  const colour = figure.kind
    ? "#c9b98a"
    : (colours.teamColours[figure.team % colours.teamColours.length] ?? colours.faint);
  context.fillStyle = context.strokeStyle = colour;
  context.lineWidth = 2;
  if (pose.presence === gone) return paintCross(context, spot);
  if (isCurrent) paintTrail(context, figure, scale);
  context.globalAlpha = pose.presence === hidden ? 0.45 : 1;
  if (figure.kind) {
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  } else {
    disc(context, x, y, radius);
    context.fill();
    context.beginPath();
    context.moveTo(x + Math.cos(pose.facing) * (radius + 6), y + Math.sin(pose.facing) * (radius + 6));
    context.arc(x, y, radius, pose.facing - 0.7, pose.facing + 0.7);
    context.fill();
    context.fillStyle = "#0009";
    context.fillRect(x - 11, y - radius - 8, 22, 3);
    context.fillStyle = pose.health > 0.3 ? "#7ddc9a" : "#ff5c5c";
    context.fillRect(x - 11, y - radius - 8, 22 * pose.health, 3);
  }
  if (isCurrent) {
    context.strokeStyle = "#fff";
    disc(context, x, y, radius);
    context.stroke();
  }
}

/** With its health bar. */
function boxOf({ figure, pose, x, y, radius }: Spot): Box {
  const hasBar = !figure.kind && pose.presence !== gone;
  const [half, above] = hasBar ? [Math.max(radius, 11), radius + 8] : [radius, radius];
  return { left: x - half, top: y - above, width: 2 * half, height: above + radius + 2 };
}

/** The current agent comes first, then the characters, then the things. Whoever finds no room goes unnamed. */
function paintNames(context: CanvasRenderingContext2D, spots: Spot[], room: Box): void {
  const rank = ({ figure, isCurrent }: Spot): number => (isCurrent ? 0 : figure.kind ? 2 : 1);
  const present = spots.filter(({ pose, isCurrent }) => isCurrent || pose.presence !== gone);
  const labels = new Labels(room, present.map(boxOf));
  context.globalAlpha = 1;
  for (const spot of present.toSorted((a, b) => rank(a) - rank(b)).slice(0, mostNamed)) {
    const { name } = spot.figure;
    const box = labels.place(boxOf(spot), context.measureText(name).width + 4, nameHeight, spot.isCurrent);
    context.fillStyle = spot.isCurrent ? colours.ink : colours.faint;
    if (box) context.fillText(name, box.left + 2, box.top + nameHeight / 2);
  }
}

function spotsOf(figures: Figure[], scale: number): Spot[] {
  const spots = figures.flatMap((figure) => {
    const pose = poseAt(figure, state.step);
    if (!pose || (figure.kind && pose.presence === gone)) return [];
    const radius = Math.max((figure.radius / 100) * scale, 3);
    const isCurrent = figure.name === state.agent?.data.name;
    return { figure, pose, x: pose.x * scale, y: pose.y * scale, radius, isCurrent };
  });
  // The fallen lie beneath the others.
  return spots.toSorted((a, b) => a.pose.presence - b.pose.presence);
}

function agentOf({ name }: Figure): Agent | undefined {
  const namesakes = agents.filter((agent) => agent.data.name === name);
  return namesakes.find((agent) => agent.isAlive(state.step)) ?? namesakes[0];
}

export function arenaPanel(stage: Stage): HTMLElement {
  const canvas = make("canvas", "");
  // One that has no body, such as a director, is never there.
  const figures = stage.figures.filter(({ poses }) => poses.some((value, at) => at % 6 === 5 && value !== gone));
  let spots: Spot[] = [];
  let [left, top] = [0, 0];
  onUpdate(() => {
    const context = prepare(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    const scale = Math.max(Math.min((width - 16) / stage.width, (height - 16) / stage.height), 0);
    [left, top] = [(width - stage.width * scale) / 2, (height - stage.height * scale) / 2];
    context.translate(left, top);
    context.font = colours.font;
    paintFloor(context, stage, scale);
    spots = spotsOf(figures, scale);
    for (const spot of spots) paintFigure(context, spot, scale);
    paintNames(context, spots, { left: -left, top: -top, width, height });
  });

  function figureAt(event: MouseEvent): Figure | undefined {
    const distance = ({ x, y }: Spot): number => Math.hypot(left + x - event.offsetX, top + y - event.offsetY);
    const nearest = spots.toSorted((a, b) => distance(a) - distance(b))[0];
    return nearest && distance(nearest) < 24 ? nearest.figure : undefined;
  }
  canvas.addEventListener("pointermove", (event) => (canvas.title = figureAt(event)?.name ?? ""));
  canvas.addEventListener("click", (event) => {
    const figure = figureAt(event);
    const agent = figure && agentOf(figure);
    if (agent) seek(state.step, agent);
  });
  return panel("arena", ["Arena"], make("div", "body", canvas));
}
