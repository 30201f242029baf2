/* When copies between the host and a GPU are a fault. All amounts are in bytes. */
#pragma once

#include <glib.h>

gboolean is_excess_transfer(double moved, double needed);

/* This proves code slow on any machine. */
gboolean crosses_in_every_step(double moved, double data, double launches);
