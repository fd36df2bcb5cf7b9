// The arena from above.
import { agents } from "./agents";
import * as colours from "./colours";
import { type Figure, type Stage, latest } from "./data";
import { make, panel, prepare } from "./dom";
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
const mostNamed = 8;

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

function paintFigure(
  context: CanvasRenderingContext2D,
  figure: Figure,
  pose: Pose,
  scale: number,
  isNamed: boolean,
): void {
  const [x, y, radius] = [pose.x * scale, pose.y * scale, Math.max((figure.radius / 100) * scale, 3)];
  const colour = figure.kind
    ? "#c9b98a"
    : (colours.teamColours[figure.team % colours.teamColours.length] ?? colours.faint);
  const isCurrent = figure.name === state.agent?.name;
  context.fillStyle = context.strokeStyle = colour;
  context.lineWidth = 2;
  if (isCurrent) {
    context.globalAlpha = 0.35;
    context.beginPath();
    for (let back = 0; back <= trailSteps; back += 3) {
      const earlier = poseAt(figure, state.step - back);
      if (earlier) context.lineTo(earlier.x * scale, earlier.y * scale);
    }
    context.stroke();
  }
  context.globalAlpha = pose.presence === gone ? 0.2 : pose.presence === hidden ? 0.45 : 1;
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
  context.fillStyle = isCurrent ? colours.ink : colours.faint;
  if (isNamed || isCurrent) context.fillText(figure.name, x, y + radius + 10);
  context.globalAlpha = 1;
}

export function arenaPanel(stage: Stage): HTMLElement {
  const canvas = make("canvas", "");
  let spots: { name: string; x: number; y: number }[] = [];
  onUpdate(() => {
    const context = prepare(canvas);
    const scale = Math.max(
      Math.min((canvas.clientWidth - 16) / stage.width, (canvas.clientHeight - 16) / stage.height),
      0,
    );
    const [left, top] = [
      (canvas.clientWidth - stage.width * scale) / 2,
      (canvas.clientHeight - stage.height * scale) / 2,
    ];
    context.translate(left, top);
    context.font = colours.font;
    context.textAlign = "center";
    paintFloor(context, stage, scale);
    spots = [];
    for (const figure of stage.figures) {
      const pose = poseAt(figure, state.step);
      if (!pose || (figure.kind && pose.presence === gone)) continue;
      paintFigure(context, figure, pose, scale, stage.figures.length <= mostNamed);
      spots.push({ name: figure.name, x: left + pose.x * scale, y: top + pose.y * scale });
    }
  });
  canvas.addEventListener("click", (event) => {
    const distance = (spot: { x: number; y: number }): number =>
      Math.hypot(spot.x - event.offsetX, spot.y - event.offsetY);
    const nearest = spots.toSorted((a, b) => distance(a) - distance(b))[0];
    const agent = nearest && distance(nearest) < 24 && agents.find((each) => each.name === nearest.name);
    if (agent) seek(state.step, agent);
  });
  return panel("arena", ["Arena"], make("div", "body", canvas));
}
