#pragma once

#include "io/data.h"

struct mw_data : mixwell::Data {};
