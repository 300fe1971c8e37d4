#pragma once

#include "options/options.h"

struct mw_options : mixwell::Options {};
