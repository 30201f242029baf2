# What gdb needs to show the emulator's threads.

define cuda
  printf "thread (%u,%u,%u) of block (%u,%u,%u)\n", threadIdx.x, threadIdx.y, threadIdx.z, blockIdx.x, blockIdx.y, blockIdx.z
end
document cuda
Names the CUDA thread that is running.
end

# speedlab sets $emu_inlined_frames: how many frames of the emulator's headers share that address.
break emu_stop
commands
  silent
  while (unsigned long)$pc != (unsigned long)emu_stop_site
    up-silently
  end
  up-silently $emu_inlined_frames
  printf "The finding is about this step of "
  cuda
  frame
end
