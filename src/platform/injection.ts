// tsyringe refuses to load unless this came first, so services take their decorators from here.
import 'reflect-metadata';

export { container, inject, injectable, type InjectionToken, Lifecycle } from 'tsyringe';
