// Reads keys and random values from a job's words. A bad one fails the job.
#pragma once

#include "lib/groupsig/scheme.h"
#include "lib/words/job.h"

bool read_public_key(Job* job, GsPublicKey* key);
bool read_member_key(Job* job, const GsPublicKey* key, GsMemberKey* member);
bool read_randomness(Job* job, const GsLevel* level, GsRandomness* randomness);
