/** Starts a total that will outgrow 31 bits. From a plain 0, V8 recompiles the simulator when it does. */
export const FLOAT_ZERO = -0;
