import { BufferGeometry, Color, Float32BufferAttribute, Vector3 } from "three";

export type Corner = readonly [x: number, y: number, z: number];

/** Collects colored faces into one geometry. Corners go anticlockwise, seen from outside. */
export class GeometryBuilder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colors: number[] = [];

  /** A convex face, which is flat unless it is given a normal for each corner. */
  face(corners: readonly Corner[], color: string, normals?: readonly Corner[]): void {
    const { r, g, b } = new Color(color);
    const flat = normalOf(corners);
    for (let i = 2; i < corners.length; i++) {
      for (const corner of [0, i - 1, i]) {
        this.positions.push(...(corners[corner] ?? []));
        this.normals.push(...(normals?.[corner] ?? flat));
        this.colors.push(r, g, b);
      }
    }
  }

  box([x0, y0, z0]: Corner, [x1, y1, z1]: Corner, color: string): void {
    const ring = (y: number): Corner[] => [
      [x0, y, z0],
      [x0, y, z1],
      [x1, y, z1],
      [x1, y, z0],
    ];
    const [bottom, top] = [ring(y0), ring(y1)];
    this.face(top, color);
    this.face(bottom.toReversed(), color);
    for (let i = 0; i < 4; i++) {
      const next = (i + 1) % 4;
      this.face([bottom[i], bottom[next], top[next], top[i]] as Corner[], color);
    }
  }

  geometry(): BufferGeometry {
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute(this.positions, 3));
    geometry.setAttribute("normal", new Float32BufferAttribute(this.normals, 3));
    geometry.setAttribute("color", new Float32BufferAttribute(this.colors, 3));
    return geometry;
  }
}

/** Uses Newell's method, which also works when corners coincide. */
function normalOf(corners: readonly Corner[]): Corner {
  const sum = new Vector3();
  for (const [i, corner] of corners.entries()) {
    sum.add(new Vector3(...corner).cross(new Vector3(...(corners[(i + 1) % corners.length] ?? corner))));
  }
  return sum.normalize().toArray();
}
