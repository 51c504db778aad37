/** What the AssemblyScript compiler needs for any code that uses the kernel. */
export const compilerFlags = [
  '--noAssert --runtime stub --enable simd,threads --use abort= --use __alloc=src/kernel/maths/allocate/allocate',
  '--importMemory --sharedMemory --noExportMemory --initialMemory 1 --maximumMemory 65536',
  '--disableWarning 112 --disableWarning 235',
].flatMap((line) => line.split(' '));
