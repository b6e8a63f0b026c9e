// The traffic and the SA of the workload's built-in example.
#pragma once

// The text of an SA file.
extern const char example_sa[];

// Gives the open gateway a dozen UDP packets. Returns NULL, or what went wrong.
const char* example_inject(void);
