import proto from 'onnx-proto';

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
const { FLOAT, INT8, INT64 } = TensorProto.DataType;

/** The name of a tensor in the graph. */
export type Value = string;

type Attributes = Record<string, number | number[]>;

/** Builds an ONNX model in memory. */
export class Graph {
  readonly #nodes: proto.onnx.INodeProto[] = [];
  readonly #constants: proto.onnx.ITensorProto[] = [];
  readonly #inputs: proto.onnx.IValueInfoProto[] = [];
  readonly #outputs: proto.onnx.IValueInfoProto[] = [];

  input(name: string, kind: 'float' | 'integer' = 'float'): Value {
    this.#inputs.push({ name, type: { tensorType: { elemType: kind === 'float' ? FLOAT : INT64 } } });
    return name;
  }

  output(name: string, value: Value): void {
    this.#nodes.push({ opType: 'Identity', input: [value], output: [name] });
    this.#outputs.push({ name, type: { tensorType: { elemType: FLOAT } } });
  }

  constant(values: Float32Array | Int8Array | BigInt64Array, dims: number[] = [values.length]): Value {
    const name = `constant_${this.#constants.length}`;
    const dataType = values instanceof Float32Array ? FLOAT : values instanceof Int8Array ? INT8 : INT64;
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.#constants.push({ name, dataType, dims, rawData });
    return name;
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  number(value: number): Value {
    return this.constant(Float32Array.of(value), []);
  }

  /** `operator` may carry a domain, as in `com.microsoft:Gelu`. An empty input skips an optional one. */
  apply(operator: string, input: Value[], attributes: Attributes = {}): Value {
    const [opType, domain = ''] = operator.split(':').reverse();
    const name = `${opType}_${this.#nodes.length}`;
    const attribute = Object.entries(attributes).map(([key, value]) =>
      typeof value === 'number'
        ? { name: key, type: AttributeProto.AttributeType.INT, i: value }
        : { name: key, type: AttributeProto.AttributeType.INTS, ints: value },
    );
    this.#nodes.push({ opType, domain, input, output: [name], attribute });
    return name;
  }

  serialize(): Uint8Array {
    return ModelProto.encode({
      irVersion: 8,
      opsetImport: [
        { domain: '', version: 17 },
        { domain: 'com.microsoft', version: 1 },
      ],
      graph: {
        name: 'graph',
        node: this.#nodes,
        initializer: this.#constants,
        input: this.#inputs,
        output: this.#outputs,
      },
    }).finish();
  }
}
