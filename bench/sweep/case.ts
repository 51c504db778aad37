/** One feature, timed at `size` and at ten times that. */
export interface Case {
  size: number;
  /** What `size` counts. */
  unit: string;
  /** The job streams, so its memory shouldn't grow with its size. */
  isStreamed?: boolean;
}

/** A job that both the command and the library can do. The output's ending picks the encoder. */
export interface FileJob {
  verb: 'render' | 'ascii' | 'info';
  /** A scene file, a model or a folder of models. */
  input: string;
  output?: string;
  allFrames?: boolean;
  /** The picture's size, where the input doesn't give one. */
  image?: { width: number; height: number };
}

export interface FileCase extends Case {
  /** Writes the input. */
  prepare(size: number): FileJob | Promise<FileJob>;
}

export interface LibraryCase extends Case {
  /** Makes the input in memory, and gives the job to time. */
  prepare(size: number): (() => unknown) | Promise<() => unknown>;
}
