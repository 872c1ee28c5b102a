//! Native puzzle solvers, generators and printers. They know nothing of the Prolog engine.
