import { type Batch, DrawList, INSTANCE_BYTES, type Subject } from "./draw-list.js";
import type { Rect } from "./records.js";
import type { World } from "./world.js";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 sides;
layout(location = 2) in vec4 part;
layout(location = 3) in vec4 tint;
uniform vec4 area;
out vec2 uv;
out vec4 colour;
void main() {
  vec2 unit = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 share = (corner - area.xy + sides.xy * unit.x + sides.zw * unit.y) / area.zw;
  gl_Position = vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
  uv = part.xy + part.zw * unit;
  colour = tint;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 uv;
in vec4 colour;
out vec4 result;
void main() {
  result = texture(image, uv) * colour;
}`;

/** What to draw of a world. */
export interface DrawOptions {
  /** How far things are along their last move, from 0 to 1, for a display that is not 60 Hz. */
  blend?: number;
  /** The area of the map. The default is the camera's. */
  area?: Rect;
  /** The default is everything. Without the scenery, the canvas is clear where there is nothing. */
  subjects?: Subject[];
}

/** What a renderer keeps on the GPU. All of it is lost with the context. */
interface Pipeline {
  area: WebGLUniformLocation | null;
  textures: Map<number, WebGLTexture>;
}

/** Draws worlds on a canvas with WebGL 2, as large as they fit. */
export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #list = new DrawList();
  #pipeline: Pipeline | null = null;

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new Error("This browser has no WebGL 2");
    this.#gl = gl;
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks the browser to restore it.
      event.preventDefault();
      this.#pipeline = null;
    });
  }

  draw(world: World, { blend = 1, area = world.camera(blend), subjects }: DrawOptions = {}): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const pipeline = (this.#pipeline ??= makePipeline(gl));
    const zoom = Math.min(gl.drawingBufferWidth / area.width, gl.drawingBufferHeight / area.height);
    const width = Math.round(area.width * zoom);
    const height = Math.round(area.height * zoom);
    gl.viewport((gl.drawingBufferWidth - width) >> 1, (gl.drawingBufferHeight - height) >> 1, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform4f(pipeline.area, area.left, area.top, area.width, area.height);

    const { instances, batches } = this.#list.update(world, area, zoom, blend);
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
    for (const [id, texture] of pipeline.textures) {
      if (!this.#list.texture(id)) {
        gl.deleteTexture(texture);
        pipeline.textures.delete(id);
      }
    }
    for (const batch of batches) {
      if (subjects?.includes(batch.subject) ?? true) this.#drawBatch(batch, pipeline.textures);
    }
  }

  /** The images that could not be read. */
  problems(): string[] {
    return this.#list.problems();
  }

  #drawBatch(batch: Batch, textures: Map<number, WebGLTexture>): void {
    const gl = this.#gl;
    const texture = textures.get(batch.texture) ?? this.#upload(batch.texture);
    textures.set(batch.texture, texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    const start = batch.first * INSTANCE_BYTES;
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, INSTANCE_BYTES, start);
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, INSTANCE_BYTES, start + 8);
    gl.vertexAttribPointer(2, 4, gl.FLOAT, false, INSTANCE_BYTES, start + 24);
    gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, INSTANCE_BYTES, start + 40);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, batch.count);
  }

  #upload(id: number): WebGLTexture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    const image = this.#list.texture(id);
    if (!image) return texture;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA,
      image.width,
      image.height,
      0,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      image.rgba,
    );
    const filter = image.isSmooth ? gl.LINEAR : gl.NEAREST;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }
}

function makePipeline(gl: WebGL2RenderingContext): Pipeline {
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(kind);
    if (!shader) continue;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`The shaders did not link: ${gl.getProgramInfoLog(program)}`);
  }
  gl.useProgram(program);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (const attribute of [0, 1, 2, 3]) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribDivisor(attribute, 1);
  }
  return { area: gl.getUniformLocation(program, "area"), textures: new Map() };
}
