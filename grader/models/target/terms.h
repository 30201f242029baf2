#pragma once

#include "judge/costs/device_costs.h"

extern const DeviceTerms target_terms;
