#pragma once

#include "model/model.h"

struct mw_model : mixwell::Model {};
